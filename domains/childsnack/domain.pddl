; Lunch in a dining hall: make a sandwich for each child, carry it over on a tray and serve it.
; A child with an allergy needs gluten-free bread and a gluten-free filling.
; After the Childsnack domain of the 2014 International Planning Competition.
(define (domain childsnack)
  (:requirements :strips :typing :negative-preconditions)

  (:types
    child sandwich tray ingredient place - object
    bread filling - ingredient
    kitchen table - place)

  (:predicates
    (allergic ?who - child)
    (seated ?who - child ?where - table)
    (served ?who - child)
    (gluten_free ?food - ingredient)
    (in_stock ?food - ingredient)
    (unmade ?snack - sandwich)
    (no_gluten_sandwich ?snack - sandwich)
    (at_kitchen_sandwich ?snack - sandwich)
    (ontray ?snack - sandwich ?carrier - tray)
    (at ?carrier - tray ?where - place))

  (:action make_regular
    :parameters (?snack - sandwich ?slice - bread ?spread - filling)
    :precondition (and (unmade ?snack) (in_stock ?slice) (in_stock ?spread))
    :effect (and (at_kitchen_sandwich ?snack)
                 (not (unmade ?snack)) (not (in_stock ?slice)) (not (in_stock ?spread))))

  (:action make_gluten_free
    :parameters (?snack - sandwich ?slice - bread ?spread - filling)
    :precondition (and (unmade ?snack) (in_stock ?slice) (in_stock ?spread)
                       (gluten_free ?slice) (gluten_free ?spread))
    :effect (and (at_kitchen_sandwich ?snack) (no_gluten_sandwich ?snack)
                 (not (unmade ?snack)) (not (in_stock ?slice)) (not (in_stock ?spread))))

  (:action load
    :parameters (?snack - sandwich ?carrier - tray ?where - kitchen)
    :precondition (and (at_kitchen_sandwich ?snack) (at ?carrier ?where))
    :effect (and (ontray ?snack ?carrier) (not (at_kitchen_sandwich ?snack))))

  (:action carry
    :parameters (?carrier - tray ?from ?to - place)
    :precondition (at ?carrier ?from)
    :effect (and (not (at ?carrier ?from)) (at ?carrier ?to)))

  (:action serve_regular
    :parameters (?snack - sandwich ?carrier - tray ?who - child ?where - table)
    :precondition (and (ontray ?snack ?carrier) (at ?carrier ?where) (seated ?who ?where)
                       (not (allergic ?who)))
    :effect (and (served ?who) (not (ontray ?snack ?carrier))))

  (:action serve_gluten_free
    :parameters (?snack - sandwich ?carrier - tray ?who - child ?where - table)
    :precondition (and (ontray ?snack ?carrier) (at ?carrier ?where) (seated ?who ?where)
                       (allergic ?who) (no_gluten_sandwich ?snack))
    :effect (and (served ?who) (not (ontray ?snack ?carrier)))))
