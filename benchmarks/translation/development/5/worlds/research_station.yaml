# This site is invented and its commands are model-labelled.
bounds: [-22, -16, 22, 16]
start: [-19, -13, 0]
places:
  main module: {box: [-21, -15, -6, -6]}
  radio room: {box: [-11, -10, -7, -7], aliases: [comms]}
  galley: {box: [-3, -15, 3, -10], aliases: [mess]}
  bunks: {box: [6, -15, 12, -10], aliases: [sleeping quarters]}
  sick bay: {box: [15, -15, 21, -10], aliases: [infirmary]}
  Lab 1: {box: [-21, -2, -16, 3]}
  Lab 2: {box: [-13, -2, -8, 3]}
  ice core store: {box: [-5, -2, 0, 3], aliases: [freezer]}
  generator: {box: [3, -2, 8, 3]}
  backup generator: {box: [12, -2, 17, 3]}
  east airlock: {box: [17, 9, 21, 14]}
  west airlock: {box: [-21, 9, -17, 14]}
  workshop: {box: [-13, 9, -7, 14]}
  Dr. Åsvik's office: {box: [-3, 9, 2, 14]}
  2nd hangar: {box: [6, 8, 13, 15], aliases: [second hangar]}
