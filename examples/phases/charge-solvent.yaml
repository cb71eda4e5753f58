# A background action that is cut short by its guard, an interlock, and all five transitional charts.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: charge-solvent }
spec:
  description: Charge the reactor with solvent
  cmRoles: [solvent, volume, agitator]
  parameters:
    - { name: target, type: REAL, default: 900, minValue: 200, maxValue: 1800, unit: L }
  outputs:
    - { name: target_actual, type: REAL, unit: L }
  actionChart:
    initialStep: open_inlet
    steps:
      - name: open_inlet
        description: Open the inlet
        holdAfterSeconds: 10
        actionST: WRITE('solvent.CMD', TRUE);
      - name: charge
        description: Charge, and stir once covered
        waitForAction: false
        timeoutSeconds: 90
        actionST: |
          WHILE TRUE DO
            IF READ('volume.PV') >= 400 THEN WRITE('agitator.SP', 60); END_IF;
            WAIT(T#2s);
          END_WHILE;
      - name: shut_inlet
        description: Shut the inlet
        holdAfterSeconds: 10
        pausePoint: true
        actionST: WRITE('solvent.CMD', FALSE);
      - name: record
        description: Record the charge
        actionST: target_actual := READ('volume.PV');
      - name: overfilled
        description: High level
        actionST: |
          WRITE('solvent.CMD', FALSE);
          COMMAND('Abort', 'The high-level switch tripped');
    transitions:
      - { from: open_inlet, to: charge, conditionST: "READ('solvent.OPEN')" }
      - { from: charge, to: shut_inlet, conditionST: "READ('volume.PV') >= target" }
      - { from: charge, to: overfilled, conditionST: "READ('volume.HH')", interlock: true, priority: -1 }
      - { from: shut_inlet, to: record, conditionST: "NOT READ('solvent.OPEN')" }
  holdingChart:
    initialStep: shut
    steps:
      - { name: shut, description: Shut the inlet, timeoutSeconds: 10, actionST: "WRITE('solvent.CMD', FALSE);" }
      - { name: confirmed, description: Inlet is shut }
    transitions:
      - { from: shut, to: confirmed, conditionST: "NOT READ('solvent.OPEN')" }
  restartingChart:
    initialStep: reopen
    steps:
      - name: reopen
        description: Reopen if charging
        actionST: |
          IF STEP_ACTIVE('open_inlet') OR STEP_ACTIVE('charge') THEN
            WRITE('solvent.CMD', TRUE);
          END_IF;
  stoppingChart: &end-early
    initialStep: shut
    steps:
      - name: shut
        description: Shut, and record what went in
        actionST: |
          WRITE('solvent.CMD', FALSE);
          target_actual := READ('volume.PV');
  abortingChart: *end-early
  resettingChart:
    initialStep: rest
    steps:
      - { name: rest, description: Stop the agitator, actionST: "WRITE('agitator.SP', 0);" }
