(define (problem train01)
  (:domain rovers)
  (:objects
    rover1 - rover
    waypoint1 waypoint2 waypoint3 waypoint4 waypoint5 - waypoint
    soil1 - soil
    rock1 - rock
    landmark1 - landmark)
  (:init
    (in_range waypoint1)
    (track waypoint1 waypoint2)
    (track waypoint2 waypoint1)
    (track waypoint2 waypoint3)
    (track waypoint2 waypoint4)
    (track waypoint3 waypoint2)
    (track waypoint4 waypoint2)
    (track waypoint4 waypoint5)
    (track waypoint5 waypoint4)
    (lies_at rock1 waypoint4)
    (seen_from landmark1 waypoint2)
    (lies_at soil1 waypoint5)
    (at rover1 waypoint3)
    (bin_empty rover1))
  (:goal (and
    (reported rock1)
    (reported landmark1)
    (reported soil1))))
