"""Equipment that shares no code with Phaseline. It prints its port, then answers each request on its input."""
import asyncio
import json
import logging
import sys
from pathlib import Path

from asyncua import Server, ua, uamethod
from asyncua.crypto.cert_gen import setup_self_signed_certificate
from asyncua.crypto.permission_rules import User, UserRole
from cryptography.x509.oid import ExtendedKeyUsageOID

folder, port, other_namespaces = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
Type = ua.VariantType
VARIABLES = {
    "Boolean": False, "SByte": 0, "Byte": 0, "Int16": 0, "UInt16": 0, "Int32": 0, "UInt32": 0,
    "Int64": 0, "UInt64": 0, "Float": 0.0, "Double": 0.0, "String": "",
}


class Users:
    def get_user(self, iserver, username=None, password=None, certificate=None):
        known = username is None or (username, password) == ("batch", "pässword")
        return User(role=UserRole.User) if known else None


async def main():
    logging.disable(logging.CRITICAL)
    server = Server(user_manager=Users())
    await server.init()
    server.set_endpoint(f"opc.tcp://127.0.0.1:{port}")
    server.set_server_name("Peer")
    await server.set_application_uri("urn:peer")
    key, certificate = folder / "peer-key.pem", folder / "peer.der"
    uses = [ExtendedKeyUsageOID.SERVER_AUTH]
    await setup_self_signed_certificate(key, certificate, "urn:peer", "127.0.0.1", uses, {})
    await server.load_certificate(str(certificate))
    await server.load_private_key(str(key))
    Policy = ua.SecurityPolicyType
    server.set_security_policy([Policy.NoSecurity, Policy.Basic256Sha256_Sign, Policy.Basic256Sha256_SignAndEncrypt])

    for other in range(other_namespaces):
        await server.register_namespace(f"urn:other:{other}")
    index = await server.register_namespace("urn:skid")
    named = lambda name: (ua.NodeId(name, index), ua.QualifiedName(name.split(".")[-1], index))
    node = lambda name: server.get_node(ua.NodeId(name, index))

    async def variable(parent, name, value, kind, **more):
        await (await parent.add_variable(*named(name), value, Type[kind], **more)).set_writable()

    skid = await server.nodes.objects.add_object(*named("Skid"))
    for kind, value in VARIABLES.items():
        await variable(skid, kind, value, kind)
    await variable(skid, "Duration", 0.0, "Double", datatype=ua.NodeId(ua.ObjectIds.Duration))
    await skid.add_variable(*named("Level; top"), 12.5)

    async def put(name, value, status="Good"):
        kind = await node(name).read_data_type_as_variant_type()
        code = ua.StatusCode(getattr(ua.StatusCodes, status))
        await server.write_attribute_value(node(name).nodeid, ua.DataValue(ua.Variant(value, kind), code))

    async def get(name):
        return await node(name).read_value()

    @uamethod
    def dose(parent, litres, strokes):
        return ua.Variant(litres * strokes, Type.Float)

    @uamethod
    def soak(parent, milliseconds):
        return ua.Variant(milliseconds + 250, Type.Double)

    async def jam(parent):
        return ua.StatusCode(ua.StatusCodes.BadInvalidState)

    async def linger(parent):
        await released.wait()
        released.clear()
        return []

    released = asyncio.Event()

    async def release():
        released.set()

    await skid.add_method(*named("Dose"), dose, [Type.Float, Type.Int16], [Type.Float])
    duration = ua.NodeId(ua.ObjectIds.Duration)
    await skid.add_method(*named("Soak"), soak, [duration], [duration])
    await skid.add_method(*named("Jam"), jam, [], [])
    await skid.add_method(*named("Linger"), linger, [], [])

    stir = await skid.add_object(*named("Stir"))
    for name in ["StateAutOp", "SrcExtOp"]:
        await variable(stir, f"Stir.{name}", False, "Boolean")
    for name in ["StateAutAct", "SrcExtAct"]:
        await variable(stir, f"Stir.{name}", True, "Boolean")
    for name, value in {"StateCur": 16, "CommandEn": 4, "CommandExt": 0, "ProcedureExt": 0}.items():
        await variable(stir, f"Stir.{name}", value, "UInt32")
    await variable(await stir.add_object(*named("Stir.Speed")), "Stir.Speed.VExt", 0.0, "Float")

    async with server:
        print(server.bserver.port, flush=True)
        while line := await asyncio.to_thread(sys.stdin.readline):
            name, *args = json.loads(line)
            print(json.dumps(await {"put": put, "get": get, "release": release}[name](*args)), flush=True)


asyncio.run(main())
