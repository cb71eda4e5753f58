apiVersion: phaseline/v1
kind: Scenario
metadata: { name: rinse-tank-runs-through }
spec:
  phase: rinse-tank
  unit: mixer-1
  script:
    - command: Start
    - advance: 4s
    - expect: { active: [rinse, swirl] }
    - advance: 30s
    - expect: { state: Complete, messages: [Rinse 1 of 2, Rinse 2 of 2], outputs: { water_used: 355 } }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: rinse-tank-asks-about-a-flush-cut-by-a-crash }
spec:
  phase: rinse-tank
  unit: mixer-1
  parameters: { rinses: 1 }
  script:
    - command: Start
    - advance: 12s
    - outage: 20s
    - expect: { state: Held, active: [flush], alarms: [outcome-unknown] }
    - { command: Restart, resolve: Skip, value: 30 }
    - expect: { state: Complete, outputs: { water_used: 150 }, calls: { mixer-1/flush: 1 } }
