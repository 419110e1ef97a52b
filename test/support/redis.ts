import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A Redis server of our own on loopback. It keeps data over a restart only in a `folder`. */
export async function startRedis({ password, folder }: { password?: string; folder?: string } = {}) {
  const port = await freePort();
  const settings = [
    ...["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""],
    ...(password ? ["--requirepass", password] : []),
    ...(folder ? ["--dir", folder, "--appendonly", "yes"] : []),
  ];
  let child: ChildProcess;
  const start = () =>
    new Promise<void>((resolve, reject) => {
      child = spawn("redis-server", settings).on("error", reject).on("exit", reject);
      child.stdout?.on("data", (text) => /Ready to accept/.test(text) && resolve());
    });
  const stop = async () => {
    if (child.kill("SIGKILL")) await once(child, "exit");
  };
  await start();
  return { url: `redis://${password ? `:${encodeURIComponent(password)}@` : ""}127.0.0.1:${port}`, start, stop };
}
