/** The plant's units as nodes: an object for each unit, module and MTP service, with variables and methods in them. */
import { DataValue, StatusCodes, type AddressSpace, type Namespace, type UAObject } from 'node-opcua';
import { PLANT_NAMESPACE } from './twins.ts';
import type { Method, Point, ServedUnit } from './served-unit.ts';
import { dataTypeName, fromVariant, toVariant } from './variants.ts';

const SAMPLING_MS = 50;

export function addUnits(addressSpace: AddressSpace, units: readonly ServedUnit[]): void {
  const namespace = addressSpace.registerNamespace(PLANT_NAMESPACE);
  for (const { name, points, methods } of units) {
    const organizedBy = addressSpace.rootFolder.objects;
    const unit = namespace.addObject({ nodeId: `s=${name}`, browseName: name, organizedBy });
    const objects = new Map<string, UAObject>();
    const objectAt = (path: readonly string[]): UAObject => {
      const browseName = path.at(-1);
      if (browseName === undefined) return unit;
      const id = `${name}/${path.join('.')}`;
      // A module may be named as a method is, and only the method is looked for by its id.
      const nodeId = methods.some((method) => method.id === id) ? undefined : `s=${id}`;
      const object =
        objects.get(id) ?? namespace.addObject({ nodeId, browseName, componentOf: objectAt(path.slice(0, -1)) });
      objects.set(id, object);
      return object;
    };
    for (const point of points) addVariable(namespace, objectAt(point.folder), point);
    for (const method of methods) addMethod(namespace, unit, method);
  }
}

function addVariable(namespace: Namespace, componentOf: UAObject, point: Point): void {
  const accessLevel = point.writable ? 'CurrentRead | CurrentWrite' : 'CurrentRead';
  namespace.addVariable({
    componentOf,
    nodeId: `s=${point.id}`,
    browseName: point.name,
    dataType: dataTypeName(point.type),
    accessLevel,
    userAccessLevel: accessLevel,
    minimumSamplingInterval: SAMPLING_MS,
    value: {
      timestamped_get: () =>
        new DataValue({
          value: toVariant(point.type, point.value),
          sourceTimestamp: new Date(point.changedAtMs),
          serverTimestamp: new Date(),
        }),
      timestamped_set: async (written: DataValue) => {
        const value = fromVariant(point.type, written.value);
        if (value === undefined) return StatusCodes.BadTypeMismatch;
        return point.write(value) === undefined ? StatusCodes.Good : StatusCodes.BadOutOfRange;
      },
    },
  });
}

function addMethod(namespace: Namespace, unit: UAObject, { id, name, resultType, call }: Method): void {
  const method = namespace.addMethod(unit, {
    nodeId: `s=${id}`,
    browseName: name,
    inputArguments: [],
    outputArguments: [{ name: 'Result', dataType: toVariant(resultType, false).dataType }],
  });
  // node-opcua tells a handler that returns a promise by its two parameters.
  method.bindMethod(async (_arguments: unknown, _context: unknown) => {
    const result = await call();
    return result === undefined
      ? { statusCode: StatusCodes.BadDeviceFailure }
      : { statusCode: StatusCodes.Good, outputArguments: [toVariant(resultType, result)] };
  });
}
