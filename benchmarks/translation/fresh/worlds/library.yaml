# This site is invented and its commands are model-labelled.
bounds: [0, 0, 26, 26]
start: [1, 1, 0]
places:
  "entrance": {box: [2, 2, 6, 6], aliases: ["main door"]}
  "issue desk": {box: [8, 2, 12, 6]}
  "Children's Library": {box: [14, 2, 18, 6]}
  "fiction": {box: [20, 2, 24, 6]}
  "science fiction": {box: [2, 8, 6, 12], aliases: ["sci-fi"]}
  "reading room": {box: [8, 8, 12, 12]}
  "Study Room 1": {box: [14, 8, 18, 12]}
  "Study Room 2": {box: [20, 8, 24, 12]}
  "archive": {box: [2, 14, 6, 18]}
  "Café": {box: [8, 14, 12, 18]}
  "First Editions": {box: [14, 14, 18, 18]}
  "lost and found": {box: [20, 14, 24, 18]}
  "returns bin": {box: [2, 20, 6, 24], aliases: ["book drop"]}
  "computer suite": {box: [8, 20, 12, 24]}
  "staff room": {box: [14, 20, 18, 24]}
  "dock": {box: [20, 20, 24, 24]}
