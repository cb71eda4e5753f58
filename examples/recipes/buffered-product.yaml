# A whole batch in about three minutes: a buffer from the mixer goes to a reactor, and is brought to strength there.
# Create it on mixer-1. It waits once for a lab result: `assay`, in %, such as 96.5.
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: buffered-product }
spec:
  description: Make a buffer, react it, and dose it to strength from its assay
  parameters:
    - { name: buffer_volume, type: REAL, default: 600, minValue: 200, maxValue: 850, unit: L }
    - { name: concentrate, type: REAL, default: 30, minValue: 1, maxValue: 50, unit: L }
    - { name: mix_time, type: REAL, default: 42, minValue: 1, maxValue: 600, unit: s }
    - { name: reaction_temperature, type: REAL, default: 60, minValue: 30, maxValue: 90, unit: °C }
    - { name: reaction_time, type: REAL, default: 25, minValue: 1, maxValue: 600, unit: s }
    - { name: strength, type: REAL, default: 100, minValue: 90, maxValue: 105, unit: '%' }
  procedure:
    initialStep: buffer
    steps:
      - name: buffer
        description: Prepare the buffer
        templateRef: prepare-buffer
        parameters:
          volume: { from: buffer_volume }
          concentrate: { from: concentrate }
          mix_time: { from: mix_time }
      - name: product
        description: Make the product
        templateRef: { kind: ProcedureTemplate, name: make-product }
        unitClass: reactor
        parameters:
          temperature: { from: reaction_temperature }
          reaction_time: { from: reaction_time }
          strength: { from: strength }
    transitions:
      - { from: buffer, to: product }
