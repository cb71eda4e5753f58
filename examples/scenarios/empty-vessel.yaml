apiVersion: phaseline/v1
kind: Scenario
metadata: { name: empty-vessel-drains-the-reactor }
spec:
  phase: empty-vessel
  unit: reactor-1
  tags: { volume.PV: 1200 }
  script:
    - command: Start
    - advance: 11s
    - expect: { state: Complete, tags: { volume.PV: 0, drain.CMD: false } }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: empty-vessel-falls-back-on-the-safe-state-chart }
spec:
  phase: empty-vessel
  unit: mixer-1
  tags: { volume.PV: 800 }
  script:
    - command: Start
    - advance: 2s
    - command: Abort
    - expect: { state: Aborted, messages: [Mixer isolated], tags: { drain.CMD: false } }
