"""An OPC UA client that shares no code with the server. Each line of its input is a call, and gets a line of JSON."""
import asyncio
import contextlib
import dataclasses
import json
import logging
import sys
from pathlib import Path

from asyncua import Client, ua
from asyncua.crypto.cert_gen import setup_self_signed_certificate
from asyncua.crypto.security_policies import SecurityPolicyBasic256Sha256
from cryptography.x509.oid import ExtendedKeyUsageOID

V1 = "http://opcfoundation.org/UA/ISA95-JOBCONTROL"
V2 = "http://opcfoundation.org/UA/ISA95-JOBCONTROL_V2/"
# V1 and V2 share both the names and the numbers, so a type is found by its number in the model's namespace.
TYPES = {
    "ISA95ParameterDataType": 3003,
    "ISA95EquipmentDataType": 3005,
    "ISA95StateDataType": 3006,
    "ISA95WorkMasterDataType": 3007,
    "ISA95JobOrderDataType": 3008,
}
NESTED = {"WorkMasterID": "ISA95WorkMasterDataType", "JobOrderParameters": "ISA95ParameterDataType"}


def plain(value):
    if isinstance(value, ua.Variant):
        return plain(value.Value)
    if isinstance(value, (ua.NodeId, ua.QualifiedName, ua.LocalizedText)):
        return getattr(value, "Text", None) or getattr(value, "Name", None) or value.to_string()
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    return value


class Session:
    def __init__(self):
        self.client = None
        self.seen = {}
        self.found = {}
        self.knows_types = False

    async def connect(self, url, scope, version="v2", user=None, password=None, keys=None):
        await self.disconnect()
        client = Client(url, timeout=60)
        if user:
            client.set_user(user)
            client.set_password(password)
        if keys:
            key, certificate = Path(keys, "key.pem"), Path(keys, "certificate.der")
            use = [ExtendedKeyUsageOID.CLIENT_AUTH]
            await setup_self_signed_certificate(key, certificate, client.application_uri, "localhost", use, {})
            await client.set_security(SecurityPolicyBasic256Sha256, str(certificate), str(key))
        try:
            await client.connect()
        except AssertionError as error:
            # This is how asyncua takes a fault in place of a secure channel.
            raise ConnectionError("The secure channel was refused") from error
        self.client, self.scope, self.found = client, scope, {}
        self.model = await client.get_namespace_index(V1 if version == "v1" else V2)
        self.own = await client.get_namespace_index("urn:phaseline:server")
        # They take hundreds of requests, and asyncua keeps them for the whole process.
        if not self.knows_types:
            await client.load_data_type_definitions()
            self.knows_types = True

    async def disconnect(self):
        client, self.client = self.client, None
        if client:
            with contextlib.suppress(ua.UaError, ConnectionError):
                await client.disconnect()

    async def node(self, path):
        """From Objects by browse names, or from a fixed id such as /V1/Receiver."""
        node = self.client.nodes.objects
        if path[0].startswith("/"):
            node, path = self.client.get_node(ua.NodeId(self.scope + path[0], self.own)), path[1:]
        for name in path:
            step = node.nodeid, name
            if step not in self.found:
                children = await node.get_children_descriptions()
                [self.found[step]] = [each.NodeId for each in children if each.BrowseName.Name == name]
            node = self.client.get_node(self.found[step])
        return node

    def structure(self, name, fields):
        built = ua.get_type(ua.NodeId(TYPES[name], self.model))()
        for key, value in fields.items():
            if key in NESTED:
                value = [self.structure(NESTED[key], each) for each in value]
            elif key == "Value":
                value = ua.Variant(value["Value"], ua.VariantType(value["UaType"]))
            setattr(built, key, value)
        return built

    def argument(self, given):
        if isinstance(given, list):
            kind = ua.VariantType.ExtensionObject if given and isinstance(given[0], dict) else ua.VariantType.LocalizedText
            items = [self.argument(each) if isinstance(each, dict) else ua.LocalizedText(each) for each in given]
            return ua.Variant(items, kind)
        if isinstance(given, dict):
            [(name, fields)] = given.items()
            return self.structure(name, fields)
        return ua.Variant(given, ua.VariantType.Int32) if isinstance(given, int) else given

    async def call(self, path, method, args):
        """A method that is a number is named by its id in the type."""
        method_id = ua.NodeId(method, self.model) if isinstance(method, int) else (await self.node([*path, method])).nodeid
        return await (await self.node(path)).call_method(method_id, *map(self.argument, args))

    async def children(self, path):
        return [each.BrowseName.Name for each in await (await self.node(path)).get_children_descriptions()]

    async def read(self, path):
        return await (await self.node(path)).read_value()

    async def watch(self, name, path):
        """Collects an object's status events, or a variable's values."""
        seen = self.seen[name] = []

        class Collector:
            def event_notification(self, event):
                seen.append([event.JobOrder.JobOrderID, *(state.StateNumber for state in event.JobState)])

            def datachange_notification(self, _node, value, _data):
                seen.append(value)

        node = await self.node(path)
        subscription = await self.client.create_subscription(20, Collector())
        if await node.read_node_class() == ua.NodeClass.Variable:
            await subscription.subscribe_data_change(node)
        else:
            await subscription.subscribe_events(node, ua.NodeId(1006, self.model), queuesize=1000)

    async def watched(self, name):
        return self.seen[name]


async def main():
    logging.disable(logging.CRITICAL)
    session = Session()
    while line := await asyncio.to_thread(sys.stdin.readline):
        name, arguments = json.loads(line)
        try:
            answer = {"value": plain(await getattr(session, name)(**arguments))}
        except Exception as error:
            answer = {"error": repr(error)}
        print(json.dumps(answer, default=str), flush=True)
    await session.disconnect()


asyncio.run(main())
