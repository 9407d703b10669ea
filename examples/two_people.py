"""Two people at one keyboard, with every bid saved: python examples/two_people.py"""

from getpass import getpass

from gops.play import Person, Saves, Visit

saves = Saves("two-people.db")
visit = Visit([Person("North"), Person("South")], saves=saves)
if unfinished := saves.unfinished():
    visit.resume(unfinished[0].id)
else:
    visit.deal()
while not (seen := visit.seen_by(0))["over"]:
    seat = seen["laid"].index(False)
    question = f"{seen['names'][seat]}, bid on {seen['prize']} from {visit.seen_by(seat)['hand']}: "
    if played := visit.bid(seat, int(getpass(question))):
        print(played.bids, visit.seen_by(0)["scores"])
