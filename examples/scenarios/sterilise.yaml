apiVersion: phaseline/v1
kind: Scenario
metadata: { name: sterilise-runs-through }
spec:
  phase: sterilise
  unit: reactor-1
  script:
    - command: Start
    - advance: 30s
    - expect: { active: [sterile_hold], tags: { vent.OPEN: false } }
    - advance: 40s
    - expect: { state: Complete, tags: { vent.OPEN: true }, alarms: [] }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: sterilise-starts-its-hold-again-after-a-blip }
spec:
  phase: sterilise
  unit: reactor-1
  script:
    - command: Start
    - advance: 45s
    - outage: 10s
    - advance: 20s
    - expect: { state: Running, active: [sterile_hold], elapsed: { sterile_hold: 20 } }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: sterilise-aborts-after-a-power-cut }
spec:
  phase: sterilise
  unit: reactor-1
  script:
    - command: Start
    - advance: 30s
    - outage: 5m
    - expect: { state: Aborted, controlGap: { verdict: Fail }, tags: { temperature.SP: 20 } }
---
apiVersion: phaseline/v1
kind: Scenario
metadata: { name: sterilise-holds-on-pressure }
spec:
  phase: sterilise
  unit: reactor-1
  parameters: { hold_temperature: 135 }
  script:
    - command: Start
    - advance: 30s
    - expect: { state: Held, reason: above 2 barg, alarms: [hold-condition] }
