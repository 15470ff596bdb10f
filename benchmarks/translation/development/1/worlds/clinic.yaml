bounds: [0, 0, 30, 20]
start: [3, 10, 0]
places:
  west wing: {box: [0, 0, 15, 20]}
  reception: {box: [1, 1, 4, 5], aliases: [front desk]}
  waiting room: {box: [6, 1, 9, 5], aliases: [waiting area]}
  pharmacy: {box: [11, 1, 14, 5], aliases: [dispensary]}
  Exam Room 1: {box: [1, 15, 4, 19]}
  Exam Room 2: {box: [6, 15, 9, 19]}
  nurses' station: {box: [11, 15, 14, 19]}
  Lab 2: {box: [16, 1, 19, 5]}
  X-ray: {box: [21, 1, 24, 5], aliases: [radiology]}
  first aid room: {box: [26, 1, 29, 5]}
  Dr. Peña's office: {box: [16, 15, 19, 19]}
  pharmacy store: {box: [21, 15, 24, 19]}
  ear nose and throat: {box: [26, 15, 29, 19], aliases: [ENT]}
  charger: {box: [27, 9, 29, 11], aliases: [dock]}
