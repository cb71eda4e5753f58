# Every kind of question: a countersigned weight, a scanned label, a choice, and a result that only the lab can give.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: sample-and-assay }
spec:
  description: Take a sample and wait for its assay
  timeoutSeconds: 28800
  cmRoles: [volume]
  parameters:
    - { name: minimum_assay, type: REAL, default: 95, minValue: 0, maxValue: 100, unit: '%' }
  outputs:
    - { name: sample_id, type: STRING }
    - { name: sample_mass, type: REAL, unit: g }
    - { name: assay, type: REAL, unit: '%' }
    - { name: volume_sampled, type: REAL, unit: L }
  actionChart:
    initialStep: take_sample
    steps:
      - name: take_sample
        description: Take a sample
        holdAfterSeconds: 3600
        onControlGap: Extend
        actionST: |
          volume_sampled := READ('volume.PV');
          sample_id := PROMPT_TEXT('Scan the label on the sample bottle');
      - name: weigh
        description: Weigh it, witnessed
        verifyPrompts: true
        holdAfterSeconds: 3600
        onControlGap: Extend
        actionST: sample_mass := PROMPT_VALUE('Net mass of the sample', 20, 250, 'g');
      - name: await_lab
        description: Wait for the lab
        holdAfterSeconds: 14400
        onControlGap: Count
        actionST: assay := AWAIT_RESULT('assay', 0, 110, '%');
      - name: decide
        description: Assay is low
        holdAfterSeconds: 3600
        actionST: |
          decision := PROMPT_CHOICE(CONCAT('The assay is ', assay, ' %. What now?'), 'Sample again', 'Stop');
          IF decision = 'Stop' THEN COMMAND('Stop', 'The assay is below its minimum'); END_IF;
      - name: passed
        description: Assay passed
        actionST: MESSAGE(CONCAT('Sample ', sample_id, ' passed at ', assay, ' %'));
    transitions:
      - { from: take_sample, to: weigh }
      - { from: weigh, to: await_lab }
      - { from: await_lab, to: passed, conditionST: assay >= minimum_assay }
      - { from: await_lab, to: decide, conditionST: assay < minimum_assay }
      - { from: decide, to: take_sample }
