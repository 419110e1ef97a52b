; A worker follows a one-way path to a gate with loose nuts, and picks up spanners on the way.
; A spanner breaks after one nut, so arriving with too few is a dead end.
; After the Spanner domain of the 2011 International Planning Competition.
(define (domain spanner)
  (:requirements :strips :typing)

  (:types
    place thing - object
    worker spanner nut - thing)

  (:predicates
    (path ?from ?to - place)
    (at ?what - thing ?where - place)
    (holding ?who - worker ?tool - spanner)
    (intact ?tool - spanner)
    (loose ?part - nut)
    (tightened ?part - nut))

  (:action advance
    :parameters (?who - worker ?from ?to - place)
    :precondition (and (path ?from ?to) (at ?who ?from))
    :effect (and (at ?who ?to) (not (at ?who ?from))))

  (:action take
    :parameters (?who - worker ?tool - spanner ?where - place)
    :precondition (and (at ?tool ?where) (at ?who ?where))
    :effect (and (holding ?who ?tool) (not (at ?tool ?where))))

  (:action tighten
    :parameters (?who - worker ?tool - spanner ?part - nut ?where - place)
    :precondition (and (loose ?part) (at ?part ?where) (at ?who ?where)
                       (holding ?who ?tool) (intact ?tool))
    :effect (and (tightened ?part) (not (loose ?part)) (not (intact ?tool)))))
