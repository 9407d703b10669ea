"""What all stored files share: versions, checksums, safe writing, locks and text."""
