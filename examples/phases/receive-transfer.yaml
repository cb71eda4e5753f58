# The two `source` roles reach into another unit, so this phase holds both units while it runs.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: receive-transfer }
spec:
  description: Take over all that the source vessel holds
  cmRoles: [inlet, volume, source_outlet, source_volume]
  outputs:
    - { name: received, type: REAL, unit: L }
  holdWhen:
    - { conditionST: "READ('volume.HH')", reason: High level in the receiving vessel }
  actionChart:
    initialStep: measure
    steps:
      - name: measure
        description: Note the volume before
        pausePoint: true
        actionST: before := READ('volume.PV');
      - name: transfer
        description: Transfer
        holdAfterSeconds: 90
        actionST: |
          WRITE('inlet.CMD', TRUE);
          WRITE('source_outlet.CMD', TRUE);
      - name: shut
        description: Shut the line at both ends
        holdAfterSeconds: 10
        actionST: |
          WRITE('source_outlet.CMD', FALSE);
          WRITE('inlet.CMD', FALSE);
      - name: record
        description: Record what came
        actionST: |
          received := READ('volume.PV') - before;
          MESSAGE(CONCAT('Received ', REAL_TO_INT(received), ' L'));
    transitions:
      - { from: measure, to: transfer }
      - { from: transfer, to: shut, conditionST: "READ('source_volume.PV') < 1" }
      - { from: shut, to: record, conditionST: "NOT READ('source_outlet.OPEN') AND NOT READ('inlet.OPEN')" }
  holdingChart: &shut
    initialStep: shut
    steps:
      - name: shut
        description: Shut the line at both ends
        actionST: |
          WRITE('source_outlet.CMD', FALSE);
          WRITE('inlet.CMD', FALSE);
  stoppingChart: *shut
  abortingChart: *shut
  restartingChart:
    initialStep: reopen
    steps:
      - name: reopen
        description: Reopen if transferring
        actionST: |
          IF STEP_ACTIVE('transfer') THEN
            WRITE('inlet.CMD', TRUE);
            WRITE('source_outlet.CMD', TRUE);
          END_IF;
