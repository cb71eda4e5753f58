# A Hold lets the contents cool. The soak then begins again, once they are back at temperature.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: hold-temperature }
spec:
  description: Bring the contents to a temperature, and keep them there
  timeoutSeconds: 1800
  cmRoles: [temperature, agitator]
  parameters:
    - { name: target, type: REAL, default: 60, minValue: 15, maxValue: 90, unit: °C }
    - { name: soak_time, type: REAL, default: 0, minValue: 0, maxValue: 600, unit: s }
  outputs:
    - { name: target_actual, type: REAL, unit: °C }
  actionChart:
    initialStep: approach
    steps:
      - name: approach
        description: Heat or cool
        holdAfterSeconds: 120
        pausePoint: true
        actionST: |
          WRITE('agitator.SP', 60);
          WRITE('temperature.SP', target);
      - name: soak
        description: Keep at temperature
        holdAfterSeconds: 900
      - name: record
        description: Record, and stop the agitator
        actionST: |
          target_actual := READ('temperature.PV');
          WRITE('agitator.SP', 0);
    transitions:
      - { from: approach, to: soak, conditionST: "ABS(READ('temperature.PV') - target) <= 1" }
      - { from: soak, to: approach, conditionST: "ABS(READ('temperature.PV') - target) > 2" }
      - { from: soak, to: record, conditionST: soak.T >= soak_time }
  holdingChart: &cool
    initialStep: cool
    steps:
      - name: cool
        description: Let it cool
        actionST: |
          WRITE('temperature.SP', 20);
          WRITE('agitator.SP', 0);
  stoppingChart: *cool
  abortingChart: *cool
  restartingChart:
    initialStep: restore
    steps:
      - name: restore
        description: Restore the setpoints
        actionST: |
          WRITE('temperature.SP', target);
          IF NOT STEP_ACTIVE('record') THEN WRITE('agitator.SP', 60); END_IF;
