(define (problem train01)
  (:domain spanner)
  (:objects
    worker1 - worker
    spanner1 spanner2 spanner3 spanner4 - spanner
    nut1 nut2 nut3 - nut
    shed stop1 stop2 stop3 stop4 gate - place)
  (:init
    (at worker1 shed)
    (path shed stop1)
    (path stop1 stop2)
    (path stop2 stop3)
    (path stop3 stop4)
    (path stop4 gate)
    (at spanner1 stop1)
    (at spanner2 stop2)
    (at spanner3 stop2)
    (at spanner4 stop4)
    (intact spanner1)
    (intact spanner2)
    (intact spanner3)
    (intact spanner4)
    (at nut1 gate)
    (at nut2 gate)
    (at nut3 gate)
    (loose nut1)
    (loose nut2)
    (loose nut3))
  (:goal (and
    (tightened nut1)
    (tightened nut2)
    (tightened nut3))))
