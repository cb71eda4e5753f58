# A Selective divergence in a loop, with a function that waits, and a change of mode.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: adjust-ph }
spec:
  description: Bring the pH into its band, one shot at a time
  timeoutSeconds: 1800
  cmRoles: [ph, acid, base]
  parameters:
    - { name: target, type: REAL, default: 7, minValue: 3, maxValue: 11, unit: pH }
    - { name: band, type: REAL, default: 0.15, minValue: 0.05, maxValue: 1, unit: pH }
    - { name: max_shots, type: INT, default: 8, minValue: 1, maxValue: 30 }
    - { name: supervised, type: BOOL, default: false, description: The operator releases each step }
  outputs:
    - { name: target_actual, type: REAL, unit: pH }
    - { name: shots, type: INT }
  functionsST: |
    TYPE Reagent : (Acid, Base); END_TYPE

    (* Doses in proportion to the error, and stays short of the target. *)
    FUNCTION Shot
      VAR_INPUT what : Reagent; error : REAL; END_VAR
      VAR seconds : REAL; END_VAR
      seconds := LIMIT(0.2, ABS(error) * 4, 3);
      CASE what OF
        Acid: WRITE('acid.CMD', TRUE); WAIT(seconds); WRITE('acid.CMD', FALSE);
        Base: WRITE('base.CMD', TRUE); WAIT(seconds); WRITE('base.CMD', FALSE);
      END_CASE;
    END_FUNCTION
  actionChart:
    initialStep: begin
    steps:
      - name: begin
        description: Begin
        actionST: |
          shots := 0;
          IF supervised THEN MODE('SemiAutomatic'); END_IF;
      - name: measure
        description: Let it settle, and measure
        pausePoint: true
        onControlGap: Count
        actionST: |
          WAIT(T#2s);
          deviation := READ('ph.PV') - target;
      - name: add_acid
        description: Add acid
        actionST: |
          shots := shots + 1;
          Shot(Acid, deviation);
      - name: add_base
        description: Add base
        actionST: |
          shots := shots + 1;
          Shot(Base, deviation);
      - name: call_for_help
        description: Ask for help
        actionST: |
          COMMAND('Hold', CONCAT('Still out of band after ', shots, ' shots'));
      - name: in_band
        description: Record the pH
        actionST: target_actual := READ('ph.PV');
    transitions:
      - { from: begin, to: measure }
      - { from: add_acid, to: measure }
      - { from: add_base, to: measure }
      - { from: call_for_help, to: begin }
    divergences:
      - name: which_way
        type: Selective
        from: measure
        branches:
          - { to: in_band, conditionST: ABS(deviation) <= band }
          - { to: call_for_help, conditionST: shots >= max_shots, priority: 1 }
          - { to: add_acid, conditionST: deviation > 0, priority: 2 }
          - { to: add_base, priority: 3 }
  holdingChart:
    initialStep: pumps_off
    steps:
      - name: pumps_off
        description: Stop both pumps
        actionST: |
          WRITE('acid.CMD', FALSE);
          WRITE('base.CMD', FALSE);
  restartingChart:
    initialStep: note
    steps:
      - name: note
        description: Leave the pumps off
        actionST: MESSAGE('The rest of an interrupted shot is left out; the next measurement makes up for it');
