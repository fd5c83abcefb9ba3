// Loaded into the release that is recorded, so that its secrets say that they are made up and no real machine is named.
const crypto = require("node:crypto");
const os = require("node:os");

const SECRET_SIZES = [24, 32];
const { randomBytes } = crypto;
let made = 0;

crypto.randomBytes = (size, ...rest) => {
  if (!SECRET_SIZES.includes(size) || rest.length > 0) return randomBytes(size, ...rest);
  return Buffer.from(`example${process.pid}x${++made}x`.padEnd(Math.ceil((size * 4) / 3), "0"), "base64");
};
const user = { ...os.userInfo(), username: "ada" };
os.userInfo = () => user;
os.hostname = () => "laptop";
require("node:module").syncBuiltinESMExports();
