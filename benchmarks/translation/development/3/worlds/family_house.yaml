bounds: [0, 0, 26, 28]
start: [12.5, 2.2, 1.57]
places:
  extension:
    box: [1, 1, 25, 8]
  kitchen:
    box: [2, 4, 5, 7]
  dining room:
    box: [8, 4, 11, 7]
  utility room:
    box: [14, 4, 17, 7]
    aliases: [laundry]
  pantry:
    box: [20, 4, 23, 7]
  living room:
    box: [2, 10, 5, 13]
    aliases: [lounge, front room]
  hall:
    box: [8, 10, 11, 13]
    aliases: [hallway]
  Zoë's room:
    box: [14, 10, 17, 13]
  Grandpa's den:
    box: [20, 10, 23, 13]
  bathroom:
    box: [2, 16, 5, 19]
  guest bathroom:
    box: [8, 16, 11, 19]
  nursery:
    box: [14, 16, 17, 19]
  conservatory:
    box: [20, 16, 23, 19]
    aliases: [sun room]
  porch:
    box: [2, 22, 5, 25]
  dog's bed:
    box: [8, 22, 11, 25]
  charging spot:
    box: [14, 22, 17, 25]
