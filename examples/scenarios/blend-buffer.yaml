apiVersion: phaseline/v1
kind: Scenario
metadata: { name: blend-buffer-runs-through }
spec:
  phase: blend-buffer
  unit: mixer-1
  script:
    - command: Start
    - expect: { prompts: ['Is the concentrate drum connected?'] }
    - answer: true
    - advance: 1s
    - expect: { active: [fill, dose], tags: { water.CMD: true, dosing.CMD: true } }
    - advance: 11s
    - expect: { active: [mix], tags: { water.CMD: false, dosing.TOTAL: 20 } }
    - advance: 40s
    - expect:
        state: Complete
        messages: [Preparing the tank, Mixing for 30 s, Buffer sent]
        tags: { volume.PV: 0, drain.CMD: false }
        alarms: []
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: blend-buffer-holds-after-a-power-cut }
spec:
  phase: blend-buffer
  unit: mixer-1
  script:
    - command: Start
    - answer: true
    - advance: 20s
    - outage: 11m
    - expect: { state: Held, active: [mix], tags: { agitator.SP: 0 }, controlGap: { verdict: Hold, seconds: 660 } }
    - command: Restart
    - advance: 15s
    - expect: { state: Running, active: [mix], tags: { agitator.SP: 120 } }
    - advance: 15s
    - expect: { state: Complete, alarms: [control-gap] }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: blend-buffer-trips-on-high-level }
spec:
  phase: blend-buffer
  tags: { volume.PV: 0, volume.HH: false, dosing.TOTAL: 0 }
  script:
    - command: Start
    - answer: true
    - set: { volume.HH: true }
    - expect: { state: Held, active: [overfilled], tags: { water.CMD: false, dosing.CMD: false }, alarms: [interlock] }
