# This site is invented and its commands are model-labelled.
bounds: [0, 0, 40, 30]
start: [3, 3, 0]
places:
  lobby: {box: [1, 1, 15, 9], aliases: [foyer]}
  front desk: {box: [10, 5, 14, 8], aliases: [reception]}
  luggage store: {box: [18, 1, 22, 5], aliases: [bag room]}
  Café Lumière: {box: [25, 1, 30, 6]}
  kitchen: {box: [33, 1, 39, 6]}
  Room 101: {box: [1, 13, 5, 17]}
  Room 102: {box: [8, 13, 12, 17]}
  Room 214: {box: [15, 13, 19, 17]}
  linen closet: {box: [22, 13, 25, 17]}
  service lift: {box: [28, 13, 31, 17], aliases: [service elevator]}
  guest lift: {box: [34, 13, 37, 17], aliases: [guest elevator]}
  pool: {box: [1, 22, 8, 28], aliases: [swimming pool]}
  pool bar: {box: [11, 22, 15, 28]}
  ballroom: {box: [18, 22, 25, 28]}
  Fox and Hound: {box: [28, 22, 32, 28], aliases: [pub]}
  manager's office: {box: [35, 22, 39, 28]}
