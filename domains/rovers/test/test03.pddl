(define (problem test03)
  (:domain rovers)
  (:objects
    rover1 - rover
    waypoint1 waypoint2 waypoint3 - waypoint
    soil1 - soil
    rock1 rock2 rock3 - rock
    landmark1 landmark2 landmark3 landmark4 - landmark)
  (:init
    (in_range waypoint1)
    (track waypoint1 waypoint2)
    (track waypoint1 waypoint3)
    (track waypoint2 waypoint1)
    (track waypoint3 waypoint1)
    (seen_from landmark4 waypoint2)
    (lies_at rock3 waypoint3)
    (seen_from landmark2 waypoint3)
    (lies_at rock1 waypoint2)
    (lies_at rock2 waypoint3)
    (seen_from landmark1 waypoint2)
    (seen_from landmark3 waypoint3)
    (lies_at soil1 waypoint3)
    (at rover1 waypoint3)
    (bin_empty rover1))
  (:goal (and
    (reported landmark4)
    (reported rock3)
    (reported landmark2)
    (reported rock1)
    (reported rock2)
    (reported landmark1)
    (reported landmark3)
    (reported soil1))))
