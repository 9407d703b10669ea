// A bot in JavaScript. Try: gops match "cmd:node examples/one_up.js" normal
// It bids one above the stake. If it cannot, it throws its lowest card.

process.stdin.setEncoding("ascii");

let unfinished = "";
process.stdin.on("data", (text) => {
  const lines = (unfinished + text).split("\n");
  unfinished = lines.pop() ?? "";
  for (const line of lines) {
    const [word, ...numbers] = line.split(" ");
    if (word === "gops") {
      console.log("ready");
    } else if (word === "bid") {
      const [prize = 0, pot = 0, ...hand] = numbers.map(Number);
      console.log(String(hand.find((card) => card > prize + pot) ?? hand[0]));
    }
  }
});
