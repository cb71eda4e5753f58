# Start here. It asks a question at once, fills and doses side by side, mixes, and leaves the tank empty.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: blend-buffer }
spec:
  description: Make up a buffer from water and concentrate, and send it on
  timeoutSeconds: 3600
  cmRoles: [water, drain, volume, agitator, dosing, conductivity]
  parameters:
    - { name: batch_volume, type: REAL, default: 400, minValue: 100, maxValue: 850, unit: L }
    - { name: concentrate, type: REAL, default: 20, minValue: 1, maxValue: 50, unit: L }
    - { name: mix_time, type: REAL, default: 30, minValue: 5, maxValue: 600, unit: s }
  outputs:
    - { name: batch_volume_actual, type: REAL, unit: L }
    - { name: final_conductivity, type: REAL, unit: mS/cm }
  actionChart:
    initialStep: prepare
    steps:
      - name: prepare
        description: Check the tank
        pausePoint: true
        holdAfterSeconds: 1800
        actionST: |
          MESSAGE('Preparing the tank');
          WRITE('dosing.ZERO', TRUE);
          checked_by := PROMPT('Is the concentrate drum connected?');
      - name: fill
        description: Add water
        timeoutSeconds: 60
        actionST: WRITE('water.CMD', TRUE);
      - name: filled
        description: Shut the water
        actionST: WRITE('water.CMD', FALSE);
      - name: dose
        description: Add concentrate
        timeoutSeconds: 60
        actionST: WRITE('dosing.CMD', TRUE);
      - name: dosed
        description: Stop the pump
        actionST: WRITE('dosing.CMD', FALSE);
      - name: mix
        description: Mix
        pausePoint: true
        actionST: |
          WRITE('agitator.SP', 120);
          MESSAGE(CONCAT('Mixing for ', mix_time, ' s'));
      - name: discharge
        description: Send it on
        timeoutSeconds: 60
        actionST: |
          batch_volume_actual := READ('volume.PV');
          final_conductivity := READ('conductivity.PV');
          WRITE('agitator.SP', 0);
          WRITE('drain.CMD', TRUE);
      - name: done
        description: Shut the outlet
        actionST: |
          WRITE('drain.CMD', FALSE);
          MESSAGE('Buffer sent');
      - name: overfilled
        description: Isolate the tank
        actionST: |
          WRITE('water.CMD', FALSE);
          WRITE('dosing.CMD', FALSE);
          COMMAND('Hold', 'High level in the tank');
    transitions:
      - { from: fill, to: filled, conditionST: "READ('volume.PV') >= batch_volume" }
      - { from: fill, to: overfilled, conditionST: "READ('volume.HH')", interlock: true, priority: -1 }
      - { from: dose, to: dosed, conditionST: "READ('dosing.TOTAL') >= concentrate" }
      - { from: filled, to: mix }
      - { from: dosed, to: mix }
      - { from: mix, to: discharge, conditionST: mix.T >= mix_time }
      - { from: discharge, to: done, conditionST: "READ('volume.PV') < 1" }
    divergences:
      - name: charge
        type: Simultaneous
        from: prepare
        conditionST: "READ('dosing.TOTAL') = 0"
        branches: [{ to: dose }, { to: fill }]
        convergeAt: mix
  holdingChart:
    initialStep: isolate
    steps:
      - name: isolate
        description: Shut everything in
        actionST: |
          WRITE('water.CMD', FALSE);
          WRITE('dosing.CMD', FALSE);
          WRITE('drain.CMD', FALSE);
          WRITE('agitator.SP', 0);
  restartingChart:
    initialStep: restore
    steps:
      - name: restore
        description: Take up what was under way
        actionST: |
          IF STEP_ACTIVE('fill') THEN WRITE('water.CMD', TRUE); END_IF;
          IF STEP_ACTIVE('dose') THEN WRITE('dosing.CMD', TRUE); END_IF;
          IF STEP_ACTIVE('mix') THEN WRITE('agitator.SP', 120); END_IF;
          IF STEP_ACTIVE('discharge') THEN WRITE('drain.CMD', TRUE); END_IF;
