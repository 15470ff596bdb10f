# This site is invented and its commands are model-labelled.
bounds: [0, 0, 26, 26]
start: [15, 22, 0]
places:
  "Bay 1": {box: [2, 2, 6, 6]}
  "Bay 2": {box: [8, 2, 12, 6]}
  "Bay 12": {box: [14, 2, 18, 6]}
  "bus wash": {box: [20, 2, 24, 6]}
  "fuel pumps": {box: [2, 8, 6, 12], aliases: ["pumps"]}
  "workshop": {box: [8, 8, 12, 12], aliases: ["garage"]}
  "workshop office": {box: [14, 8, 18, 12]}
  "inspection pit": {box: [20, 8, 24, 12], aliases: ["pit"]}
  "Drivers' Lounge": {box: [2, 14, 6, 18], aliases: ["mess room"]}
  "test stop": {box: [8, 14, 12, 18]}
  "north gate": {box: [17, 21, 19, 23]}
  "south gate": {box: [20, 14, 24, 18]}
  "tyres and parts": {box: [2, 20, 6, 24]}
  "control room": {box: [8, 20, 12, 24]}
  "yard": {box: [14, 20, 18, 24]}
