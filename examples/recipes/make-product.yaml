# All that happens in the reactor. The mixer is free for the next batch as soon as the transfer ends.
apiVersion: phaseline/v1
kind: ProcedureTemplate
metadata: { name: make-product }
spec:
  description: React a buffer, and finish it
  parameters:
    - { name: temperature, type: REAL, default: 60, minValue: 30, maxValue: 90, unit: °C }
    - { name: reaction_time, type: REAL, default: 25, minValue: 1, maxValue: 600, unit: s }
    - { name: strength, type: REAL, default: 100, minValue: 90, maxValue: 105, unit: '%' }
  chart:
    initialStep: react
    steps:
      - name: react
        description: Receive and react
        templateRef: react-buffer
        parameters:
          temperature: { from: temperature }
          reaction_time: { from: reaction_time }
      - name: finish
        description: Bring to strength, and discharge
        templateRef: finish-product
        parameters:
          strength: { from: strength }
    transitions:
      - { from: react, to: finish }
---
apiVersion: phaseline/v1
kind: UnitProcedureTemplate
metadata: { name: react-buffer }
spec:
  description: Take the buffer over from the mixer, and heat it
  parameters:
    - { name: temperature, type: REAL, default: 60, minValue: 30, maxValue: 90, unit: °C }
    - { name: reaction_time, type: REAL, default: 25, minValue: 1, maxValue: 600, unit: s }
  chart:
    initialStep: receive
    steps:
      - name: receive
        description: Receive the buffer
        templateRef: receive-lot
      - name: heat
        description: React at temperature
        templateRef: { kind: PhaseTemplate, name: hold-temperature }
        parameters:
          target: { from: temperature }
          soak_time: { from: reaction_time }
    transitions:
      - { from: receive, to: heat }
---
apiVersion: phaseline/v1
kind: OperationTemplate
metadata: { name: receive-lot }
spec:
  description: Transfer a lot into an empty vessel
  timeoutSeconds: 600
  chart:
    initialStep: clear
    steps:
      - { name: clear, description: Drain what an earlier lot left, templateRef: empty-vessel }
      - { name: transfer, description: Transfer from the mixer, templateRef: receive-transfer }
    transitions:
      - { from: clear, to: transfer }
---
apiVersion: phaseline/v1
kind: UnitProcedureTemplate
metadata: { name: finish-product }
spec:
  description: Assay, correct, cool and discharge
  parameters:
    - { name: strength, type: REAL, default: 100, minValue: 90, maxValue: 105, unit: '%' }
  chart:
    initialStep: test
    steps:
      - name: test
        description: Sample for the lab
        subChart:
          initialStep: sample
          steps:
            - name: sample
              description: Sample, and wait for the assay
              templateRef: sample-and-assay
              parameters: { minimum_assay: 80 }
      - name: correct
        description: Correct the strength
        templateRef: correct-strength
        parameters:
          assay: { from: test/sample.assay }
          strength: { from: strength }
      - name: cool
        description: Cool
        templateRef: { kind: PhaseTemplate, name: hold-temperature }
        parameters: { target: 20 }
      - name: discharge
        description: Discharge
        templateRef: { kind: PhaseTemplate, name: empty-vessel }
    transitions:
      - { from: test, to: correct }
      - { from: correct, to: cool }
      - { from: cool, to: discharge }
---
apiVersion: phaseline/v1
kind: OperationTemplate
metadata: { name: correct-strength }
spec:
  description: Dose what an assay is short of, and stir it in
  parameters:
    - { name: assay, type: REAL, minValue: 80, maxValue: 110, unit: '%' }
    - { name: strength, type: REAL, default: 100, minValue: 90, maxValue: 105, unit: '%' }
  chart:
    initialStep: dose
    steps:
      - name: dose
        description: Dose from the assay
        templateRef: dose-to-strength
        parameters:
          assay: { from: assay }
          strength: { from: strength }
      - name: stir
        description: Stir it in
        templateRef: agitate
        parameters: { speed: 90, duration: 12 }
    transitions:
      - { from: dose, to: stir }
