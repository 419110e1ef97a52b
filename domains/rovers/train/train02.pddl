(define (problem train02)
  (:domain rovers)
  (:objects
    rover1 rover2 - rover
    waypoint1 waypoint2 waypoint3 waypoint4 - waypoint
    soil1 - soil
    rock1 - rock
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
    (lies_at soil1 waypoint2)
    (seen_from landmark1 waypoint4)
    (seen_from landmark2 waypoint3)
    (at rover1 waypoint4)
    (at rover2 waypoint3)
    (bin_empty rover1)
    (bin_empty rover2))
  (:goal (and
    (reported rock1)
    (reported soil1)
    (reported landmark1)
    (reported landmark2))))
