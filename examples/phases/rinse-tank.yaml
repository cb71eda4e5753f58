# A sub-chart in a counted loop, a service call, and an array of structs.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: rinse-tank }
spec:
  description: Rinse the mixing tank, then flush it from the cleaning skid
  timeoutSeconds: 1200
  cmRoles: [water, drain, volume, agitator]
  parameters:
    - { name: rinses, type: INT, default: 2, minValue: 1, maxValue: 3 }
  outputs:
    - { name: water_used, type: REAL, unit: L }
  functionsST: |
    TYPE RinseSetting : STRUCT litres : REAL; rpm : REAL; END_STRUCT; END_TYPE

    (* Each rinse is larger and gentler than the one before. *)
    FUNCTION SettingFor : RinseSetting
      VAR_INPUT number : INT; END_VAR
      VAR table : ARRAY[1..3] OF RinseSetting :=
        [(litres := 120, rpm := 180), (litres := 200, rpm := 120), (litres := 300, rpm := 90)];
      END_VAR
      SettingFor := table[number];
    END_FUNCTION
  actionChart:
    initialStep: begin
    steps:
      - name: begin
        description: Begin
        actionST: |
          done := 0;
          water_used := 0;
      - name: rinse
        description: One rinse
        timeoutSeconds: 180
        actionST: |
          setting := SettingFor(done + 1);
          MESSAGE(CONCAT('Rinse ', done + 1, ' of ', rinses));
        subChart:
          initialStep: fill
          steps:
            - name: fill
              description: Fill
              timeoutSeconds: 30
              actionST: WRITE('water.CMD', TRUE);
            - name: swirl
              description: Swirl
              onControlGap: Extend
              actionST: |
                WRITE('water.CMD', FALSE);
                water_used := water_used + setting.litres;
                WRITE('agitator.SP', setting.rpm);
            - name: empty
              description: Drain
              timeoutSeconds: 30
              actionST: |
                WRITE('agitator.SP', 0);
                WRITE('drain.CMD', TRUE);
            - name: count
              description: Shut the drain
              actionST: |
                WRITE('drain.CMD', FALSE);
                done := done + 1;
          transitions:
            - { from: fill, to: swirl, conditionST: "READ('volume.PV') >= setting.litres" }
            - { from: swirl, to: empty, conditionST: swirl.T >= T#5s }
            - { from: empty, to: count, conditionST: "READ('volume.PV') < 1" }
      - name: flush
        description: Flush from the skid
        timeoutSeconds: 120
        actionST: water_used := water_used + CALL_SERVICE('mixer-1', 'flush');
    transitions:
      - { from: begin, to: rinse }
      - { from: rinse, to: flush, conditionST: done >= rinses }
      - { from: rinse, to: rinse, conditionST: done < rinses }
  holdingChart:
    initialStep: isolate
    steps:
      - name: isolate
        description: Shut everything in
        actionST: |
          WRITE('water.CMD', FALSE);
          WRITE('drain.CMD', FALSE);
          WRITE('agitator.SP', 0);
  restartingChart:
    initialStep: restore
    steps:
      - name: restore
        description: Take up what was under way
        actionST: |
          IF STEP_ACTIVE('fill') THEN WRITE('water.CMD', TRUE); END_IF;
          IF STEP_ACTIVE('swirl') THEN WRITE('agitator.SP', setting.rpm); END_IF;
          IF STEP_ACTIVE('empty') THEN WRITE('drain.CMD', TRUE); END_IF;
