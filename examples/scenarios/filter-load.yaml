apiVersion: phaseline/v1
kind: Scenario
metadata: { name: filter-load-runs-through }
spec:
  phase: filter-load
  unit: skid-1
  script:
    - command: Start
    - advance: 5s
    - expect: { active: [filter], tags: { filtrate.PV: 90 }, outputs: { pressure_drop: 12.5 } }
    - advance: 10s
    - expect: { state: Complete, messages: [The load is filtered], tags: { filtrate.PV: 0 } }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: filter-load-stops-the-skid-too }
spec:
  phase: filter-load
  unit: skid-1
  script:
    - command: Start
    - advance: 5s
    - command: Stop
    - advance: 1s
    - expect: { state: Stopped, tags: { filtrate.PV: 0 } }
