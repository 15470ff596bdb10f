bounds: [0, 0, 60, 30]
start: [5, 15, 0]
places:
  shop floor: {box: [0, 0, 40, 30]}
  Line 1: {box: [1, 1, 7, 8]}
  Line 2: {box: [10, 1, 16, 8]}
  Line 3: {box: [19, 1, 25, 8]}
  paint booth: {box: [29, 1, 36, 8]}
  welding cell: {box: [1, 22, 7, 29], aliases: [welding]}
  quality control: {box: [10, 22, 16, 29], aliases: [QC]}
  tool crib: {box: [19, 22, 25, 29]}
  pick and pack: {box: [29, 22, 36, 29]}
  Bay A: {box: [43, 1, 49, 8]}
  Bay B: {box: [52, 1, 58, 8]}
  foreman's office: {box: [43, 22, 49, 29]}
  break room: {box: [52, 22, 58, 29]}
  tugger stop: {box: [20, 13, 23, 17]}
  scrap bin: {box: [44, 13, 47, 17], aliases: [skip]}
  battery station: {box: [54, 13, 58, 17], aliases: [charger]}
