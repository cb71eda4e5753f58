apiVersion: phaseline/v1
kind: Scenario
metadata: { name: adjust-ph-comes-into-band }
spec:
  phase: adjust-ph
  unit: reactor-1
  script:
    - command: Start
    - advance: 30s
    - expect: { state: Complete, variables: { shots: 3 }, tags: { acid.CMD: false } }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: adjust-ph-gives-up-when-nothing-moves }
spec:
  phase: adjust-ph
  parameters: { max_shots: 2 }
  tags: { ph.PV: 5 }
  script:
    - command: Start
    - advance: 15s
    - expect: { state: Held, reason: after 2 shots, tags: { base.CMD: false } }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: adjust-ph-can-be-supervised }
spec:
  phase: adjust-ph
  parameters: { supervised: true }
  tags: { ph.PV: 7 }
  script:
    - command: Start
    - advance: 1m
    - expect: { mode: SemiAutomatic, active: [begin] }
    - command: Advance
    - advance: 2s
    - command: Advance
    - expect: { state: Complete, outputs: { shots: 0, target_actual: 7 } }
