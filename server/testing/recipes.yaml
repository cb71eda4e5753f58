# Recipes for the plant in rig.yaml.
apiVersion: phaseline/v1
kind: Unit
metadata: { name: lab }
spec:
  class: desk
  simulation: {}
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: fill-and-weigh }
spec:
  parameters: [{ name: seconds, type: REAL, default: 10, minValue: 0, maxValue: 300 }]
  procedure:
    initialStep: fill
    steps:
      - name: fill
        templateRef: { kind: PhaseTemplate, name: fill }
        parameters: { seconds: { from: seconds } }
      - { name: weigh, templateRef: { kind: PhaseTemplate, name: weigh }, unitClass: desk }
    transitions: [{ from: fill, to: weigh }]
---
apiVersion: phaseline/v1
kind: OperationTemplate
metadata: { name: top-up }
spec:
  chart:
    initialStep: assay
    steps:
      - { name: assay, templateRef: assay }
      - { name: fill, templateRef: fill, parameters: { seconds: { from: assay.ph } } }
    transitions: [{ from: assay, to: fill }]
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: fill-twice }
spec:
  procedure:
    initialStep: first
    steps:
      - { name: first, templateRef: { kind: PhaseTemplate, name: fill }, parameters: { seconds: 1 } }
      - { name: second, templateRef: { kind: OperationTemplate, name: top-up } }
    transitions: [{ from: first, to: second }]
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: tank-then-bench }
spec:
  procedure:
    initialStep: a
    steps:
      - { name: a, templateRef: { kind: PhaseTemplate, name: fill }, unit: tank }
      - { name: b, templateRef: { kind: PhaseTemplate, name: weigh }, unit: bench }
      - { name: c, templateRef: { kind: PhaseTemplate, name: fill }, unit: tank }
    transitions: [{ from: a, to: b }, { from: b, to: c }]
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: bench-then-tank }
spec:
  procedure:
    initialStep: a
    steps:
      - { name: a, templateRef: { kind: PhaseTemplate, name: weigh }, unit: bench }
      - { name: b, templateRef: { kind: PhaseTemplate, name: fill }, unit: tank }
      - { name: c, templateRef: { kind: PhaseTemplate, name: weigh }, unit: bench }
    transitions: [{ from: a, to: b }, { from: b, to: c }]
