bounds: [0, 0, 26, 28]
start: [12.5, 2.2, 1.57]
places:
  main deck:
    box: [1, 1, 25, 8]
  wet lab:
    box: [2, 4, 5, 7]
  dry lab:
    box: [8, 4, 11, 7]
  Hold 1:
    box: [14, 4, 17, 7]
  Hold 2:
    box: [20, 4, 23, 7]
  bridge:
    box: [2, 10, 5, 13]
    aliases: [wheelhouse]
  bridge wing:
    box: [8, 10, 11, 13]
  galley:
    box: [14, 10, 17, 13]
  mess:
    box: [20, 10, 23, 13]
    aliases: [mess room]
  engine room:
    box: [2, 16, 5, 19]
  first mate's cabin:
    box: [8, 16, 11, 19]
  captain's cabin:
    box: [14, 16, 17, 19]
  sick bay:
    box: [20, 16, 23, 19]
    aliases: [infirmary]
  fo'c'sle:
    box: [2, 22, 5, 25]
  Muster Station B:
    box: [8, 22, 11, 25]
  nuts and bolts store:
    box: [14, 22, 17, 25]
