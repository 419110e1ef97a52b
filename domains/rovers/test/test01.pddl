(define (problem test01)
  (:domain rovers)
  (:objects
    rover1 - rover
    waypoint1 waypoint2 waypoint3 waypoint4 - waypoint
    soil1 soil2 soil3 - soil
    rock1 - rock
    landmark1 landmark2 - landmark)
  (:init
    (in_range waypoint1)
    (track waypoint1 waypoint2)
    (track waypoint2 waypoint1)
    (track waypoint2 waypoint3)
    (track waypoint2 waypoint4)
    (track waypoint3 waypoint2)
    (track waypoint4 waypoint2)
    (lies_at soil1 waypoint3)
    (lies_at soil2 waypoint4)
    (seen_from landmark1 waypoint4)
    (seen_from landmark2 waypoint3)
    (lies_at soil3 waypoint4)
    (lies_at rock1 waypoint3)
    (at rover1 waypoint3)
    (bin_empty rover1))
  (:goal (and
    (reported soil1)
    (reported soil2)
    (reported landmark1)
    (reported landmark2)
    (reported soil3)
    (reported rock1))))
