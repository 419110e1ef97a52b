(define (problem train03)
  (:domain childsnack)
  (:objects
    child1 child2 child3 child4 child5 - child
    sandwich1 sandwich2 sandwich3 sandwich4 sandwich5 sandwich6 sandwich7 - sandwich
    bread1 bread2 bread3 bread4 bread5 - bread
    filling1 filling2 filling3 filling4 filling5 filling6 - filling
    tray1 tray2 tray3 - tray
    table1 - table
    kitchen1 - kitchen)
  (:init
    (seated child1 table1)
    (seated child2 table1)
    (seated child3 table1)
    (seated child4 table1)
    (seated child5 table1)
    (allergic child1)
    (gluten_free bread1)
    (gluten_free filling5)
    (in_stock bread1)
    (in_stock bread2)
    (in_stock bread3)
    (in_stock bread4)
    (in_stock bread5)
    (in_stock filling1)
    (in_stock filling2)
    (in_stock filling3)
    (in_stock filling4)
    (in_stock filling5)
    (in_stock filling6)
    (unmade sandwich1)
    (unmade sandwich2)
    (unmade sandwich3)
    (unmade sandwich4)
    (unmade sandwich5)
    (unmade sandwich6)
    (unmade sandwich7)
    (at tray1 kitchen1)
    (at tray2 kitchen1)
    (at tray3 kitchen1))
  (:goal (and
    (served child1)
    (served child2)
    (served child3)
    (served child4)
    (served child5))))
