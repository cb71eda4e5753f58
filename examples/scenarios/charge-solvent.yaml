apiVersion: phaseline/v1
kind: Scenario
metadata: { name: charge-solvent-resumes-after-a-hold }
spec:
  phase: charge-solvent
  unit: reactor-1
  script:
    - command: Start
    - advance: 5s
    - command: Hold
    - advance: 1m
    - expect: { state: Held, active: [charge], tags: { solvent.OPEN: false, agitator.SP: 0 } }
    - command: Restart
    - advance: 15s
    - expect: { state: Complete, tags: { solvent.OPEN: false, agitator.SP: 60 }, alarms: [] }
    - command: Reset
    - expect: { state: Idle, tags: { agitator.SP: 0 } }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: charge-solvent-aborts-on-high-level }
spec:
  phase: charge-solvent
  tags: { solvent.OPEN: true, volume.PV: 500, volume.HH: false }
  script:
    - command: Start
    - set: { volume.HH: true }
    - expect: { state: Aborted, tags: { solvent.CMD: false }, outputs: { target_actual: 500 }, alarms: [interlock] }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: charge-solvent-calls-a-person-for-a-dead-limit-switch }
spec:
  phase: charge-solvent
  tags: { solvent.OPEN: false, volume.PV: 0, volume.HH: false }
  script:
    - command: Start
    - advance: 10s
    - expect: { state: Held, active: [open_inlet], alarms: [step-overdue] }
