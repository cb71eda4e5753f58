# A dwell that must be unbroken, a hold condition, and a step that cannot survive a control gap.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: sterilise }
spec:
  description: Sterilise the closed reactor with heat
  timeoutSeconds: 7200
  cmRoles: [temperature, pressure, vent]
  parameters:
    - { name: hold_temperature, type: REAL, default: 122, minValue: 121, maxValue: 135, unit: °C }
    - { name: hold_time, type: TIME, default: 30s, minValue: 10s, maxValue: 45m }
  outputs:
    - { name: lethality, type: REAL, unit: min, description: F0 of the hold }
    - { name: lowest_temperature, type: REAL, unit: °C }
  holdWhen:
    - { conditionST: "READ('pressure.PV') > 2", reason: Reactor pressure above 2 barg }
  functionsST: |
    (* Minutes at 121.1 °C that one second at this temperature is worth. *)
    FUNCTION Lethal : REAL
      VAR_INPUT celsius : REAL; END_VAR
      Lethal := 10 ** ((celsius - 121.1) / 10) / 60;
    END_FUNCTION
  actionChart:
    initialStep: heat
    steps:
      - name: heat
        description: Close and heat
        onControlGap: Extend
        holdAfterSeconds: 300
        actionST: |
          WRITE('vent.CMD', FALSE);
          WRITE('temperature.SP', hold_temperature + 1);
      # step-timeout-optout: it ends on its own timer, or goes back to heating
      - name: sterile_hold
        description: Sterile hold
        continuous: true
        onControlGap: Fail
        waitForAction: false
        actionST: |
          lethality := 0;
          lowest_temperature := READ('temperature.PV');
          WHILE TRUE DO
            WAIT(1);
            lowest_temperature := MIN(lowest_temperature, READ('temperature.PV'));
            lethality := lethality + Lethal(READ('temperature.PV'));
          END_WHILE;
      - name: cool
        description: Cool
        onControlGap: Count
        holdAfterSeconds: 600
        pausePoint: true
        actionST: WRITE('temperature.SP', 20);
      - name: open_vent
        description: Open the vent
        actionST: |
          WRITE('vent.CMD', TRUE);
          MESSAGE('Sterilisation complete');
    transitions:
      - { from: heat, to: sterile_hold, conditionST: "READ('temperature.PV') >= hold_temperature" }
      - { from: sterile_hold, to: heat, conditionST: "READ('temperature.PV') < 121" }
      - { from: sterile_hold, to: cool, conditionST: sterile_hold.T >= hold_time, priority: 1 }
      - { from: cool, to: open_vent, conditionST: "READ('temperature.PV') < 40" }
  holdingChart:
    initialStep: heat_off
    steps:
      - { name: heat_off, description: Take the heat off, actionST: "WRITE('temperature.SP', 20);" }
  restartingChart:
    initialStep: reheat
    steps:
      - name: reheat
        description: Heat again unless cooling
        actionST: |
          IF STEP_ACTIVE('heat') OR STEP_ACTIVE('sterile_hold') THEN
            WRITE('temperature.SP', hold_temperature + 1);
          END_IF;
