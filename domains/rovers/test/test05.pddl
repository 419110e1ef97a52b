(define (problem test05)
  (:domain rovers)
  (:objects
    rover1 - rover
    waypoint1 waypoint2 waypoint3 waypoint4 - waypoint
    soil1 - soil
    rock1 rock2 rock3 rock4 rock5 rock6 rock7 - rock
    landmark1 landmark2 - landmark)
  (:init
    (in_range waypoint1)
    (track waypoint1 waypoint2)
    (track waypoint1 waypoint4)
    (track waypoint2 waypoint1)
    (track waypoint2 waypoint3)
    (track waypoint3 waypoint2)
    (track waypoint4 waypoint1)
    (lies_at rock1 waypoint2)
    (lies_at soil1 waypoint3)
    (lies_at rock4 waypoint3)
    (seen_from landmark1 waypoint4)
    (lies_at rock5 waypoint2)
    (lies_at rock6 waypoint2)
    (lies_at rock3 waypoint2)
    (lies_at rock7 waypoint2)
    (lies_at rock2 waypoint4)
    (seen_from landmark2 waypoint4)
    (at rover1 waypoint3)
    (bin_empty rover1))
  (:goal (and
    (reported rock1)
    (reported soil1)
    (reported rock4)
    (reported landmark1)
    (reported rock5)
    (reported rock6)
    (reported rock3)
    (reported rock7)
    (reported rock2)
    (reported landmark2))))
