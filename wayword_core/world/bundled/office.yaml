# An invented office, 20 m by 12 m. Several rooms have two doors, so avoiding one changes the route.
map: office_map.yaml
start: [2.0, 6.0, 0.0]
places:
  lobby: {box: [0.2, 3.6, 3.9, 8.4], aliases: [reception]}
  hallway: {box: [4.1, 5.1, 15.9, 6.9], aliases: [corridor, hall]}
  kitchen: {box: [0.2, 8.6, 5.9, 11.8]}
  lounge: {polygon: [[4.1, 7.1], [10.9, 7.1], [10.9, 11.8], [6.1, 11.8], [6.1, 8.4], [4.1, 8.4]]}
  meeting room: {box: [11.1, 7.1, 15.9, 11.8], aliases: [conference room]}
  library: {box: [16.1, 7.1, 19.8, 11.8], max_speed: 0.3}
  mail room: {box: [0.2, 0.2, 3.9, 3.4]}
  office: {box: [4.1, 0.2, 9.9, 4.9]}
  lab: {box: [10.1, 0.2, 15.9, 4.9], aliases: [laboratory]}
  workshop: {box: [16.1, 0.2, 19.8, 6.9]}
  charger: {circle: [0.9, 4.3, 0.45], pose: [0.9, 4.3, 3.14], aliases: [dock]}
