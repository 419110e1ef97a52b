(define (problem train03)
  (:domain rovers)
  (:objects
    rover1 rover2 - rover
    waypoint1 waypoint2 waypoint3 - waypoint
    soil1 - soil
    rock1 - rock
    landmark1 landmark2 landmark3 - landmark)
  (:init
    (in_range waypoint1)
    (track waypoint1 waypoint2)
    (track waypoint1 waypoint3)
    (track waypoint2 waypoint1)
    (track waypoint2 waypoint3)
    (track waypoint3 waypoint2)
    (track waypoint3 waypoint1)
    (seen_from landmark2 waypoint3)
    (lies_at rock1 waypoint2)
    (lies_at soil1 waypoint2)
    (seen_from landmark3 waypoint3)
    (seen_from landmark1 waypoint2)
    (at rover1 waypoint3)
    (at rover2 waypoint2)
    (bin_empty rover1)
    (bin_empty rover2))
  (:goal (and
    (reported landmark2)
    (reported rock1)
    (reported soil1)
    (reported landmark3)
    (reported landmark1))))
