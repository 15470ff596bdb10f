bounds: [0, 0, 26, 28]
start: [12.5, 2.2, 1.57]
places:
  backstage:
    box: [1, 1, 25, 8]
  green room:
    box: [2, 4, 5, 7]
  hair and make-up:
    box: [8, 4, 11, 7]
    aliases: [makeup]
  wardrobe:
    box: [14, 4, 17, 7]
    aliases: [costume]
  props:
    box: [20, 4, 23, 7]
  Studio 1:
    box: [2, 10, 5, 13]
  Studio 4:
    box: [8, 10, 11, 13]
  gallery:
    box: [14, 10, 17, 13]
    aliases: [control room]
  sound booth:
    box: [20, 10, 23, 13]
  newsroom:
    box: [2, 16, 5, 19]
  weather set:
    box: [8, 16, 11, 19]
  stop motion suite:
    box: [14, 16, 17, 19]
  director's office:
    box: [20, 16, 23, 19]
  Crème Brûlée Set:
    box: [2, 22, 5, 25]
  scene dock:
    box: [8, 22, 11, 25]
  reception:
    box: [14, 22, 17, 25]
    aliases: [front desk]
