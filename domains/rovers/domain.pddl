; Rovers analyse soil and rock, photograph landmarks, and radio each result from within range of the lander.
; A rover's bin holds one sample, and its camera needs calibrating before each picture.
; A reduced form of the Rovers domain of the 2002 International Planning Competition.
(define (domain rovers)
  (:requirements :strips :typing)

  (:types
    rover waypoint target - object
    sample landmark - target
    soil rock - sample)

  (:predicates
    (track ?from ?to - waypoint)
    (in_range ?where - waypoint)
    (lies_at ?what - sample ?where - waypoint)
    (seen_from ?what - landmark ?where - waypoint)
    (at ?who - rover ?where - waypoint)
    (bin_empty ?who - rover)
    (bin_full ?who - rover)
    (calibrated ?who - rover)
    (recorded ?who - rover ?what - target)
    (reported ?what - target))

  (:action drive
    :parameters (?who - rover ?from ?to - waypoint)
    :precondition (and (track ?from ?to) (at ?who ?from))
    :effect (and (at ?who ?to) (not (at ?who ?from))))

  (:action analyse
    :parameters (?who - rover ?what - sample ?where - waypoint)
    :precondition (and (lies_at ?what ?where) (at ?who ?where) (bin_empty ?who))
    :effect (and (recorded ?who ?what) (bin_full ?who)
                 (not (bin_empty ?who)) (not (lies_at ?what ?where))))

  (:action dump
    :parameters (?who - rover)
    :precondition (bin_full ?who)
    :effect (and (bin_empty ?who) (not (bin_full ?who))))

  (:action calibrate
    :parameters (?who - rover ?what - landmark ?where - waypoint)
    :precondition (and (seen_from ?what ?where) (at ?who ?where))
    :effect (calibrated ?who))

  (:action photograph
    :parameters (?who - rover ?what - landmark ?where - waypoint)
    :precondition (and (seen_from ?what ?where) (at ?who ?where) (calibrated ?who))
    :effect (and (recorded ?who ?what) (not (calibrated ?who))))

  (:action transmit
    :parameters (?who - rover ?what - target ?where - waypoint)
    :precondition (and (recorded ?who ?what) (at ?who ?where) (in_range ?where))
    :effect (reported ?what)))
