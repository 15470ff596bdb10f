# This site is invented and its commands are model-labelled.
bounds: [0, 0, 26, 26]
start: [3, 4, 0]
places:
  "brewhouse": {box: [2, 2, 6, 6]}
  "malt store": {box: [8, 2, 12, 6], aliases: ["grain store"]}
  "Tank 1": {box: [5, 3, 7, 5]}
  "Tank 2": {box: [20, 2, 24, 6]}
  "Tank 3": {box: [2, 8, 6, 12]}
  "bottling line": {box: [8, 8, 12, 12]}
  "cold room": {box: [14, 8, 18, 12], aliases: ["chiller"]}
  "taproom": {box: [20, 8, 24, 12], aliases: ["bar"]}
  "taproom cellar": {box: [2, 14, 6, 18]}
  "loading bay": {box: [8, 14, 12, 18]}
  "Lab 2": {box: [14, 14, 18, 18]}
  "Brewer's Office": {box: [20, 14, 24, 18]}
  "wash and fill": {box: [2, 20, 6, 24]}
  "Kölsch Corner": {box: [8, 20, 12, 24]}
  "charging point": {box: [14, 20, 18, 24]}
