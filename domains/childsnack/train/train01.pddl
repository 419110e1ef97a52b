(define (problem train01)
  (:domain childsnack)
  (:objects
    child1 child2 child3 - child
    sandwich1 sandwich2 sandwich3 - sandwich
    bread1 bread2 bread3 bread4 - bread
    filling1 filling2 filling3 - filling
    tray1 - tray
    table1 table2 - table
    kitchen1 - kitchen)
  (:init
    (seated child1 table1)
    (seated child2 table2)
    (seated child3 table2)
    (allergic child1)
    (allergic child2)
    (gluten_free bread3)
    (gluten_free filling1)
    (gluten_free bread2)
    (gluten_free filling3)
    (in_stock bread1)
    (in_stock bread2)
    (in_stock bread3)
    (in_stock bread4)
    (in_stock filling1)
    (in_stock filling2)
    (in_stock filling3)
    (unmade sandwich1)
    (unmade sandwich2)
    (unmade sandwich3)
    (at tray1 kitchen1))
  (:goal (and
    (served child1)
    (served child2)
    (served child3))))
