import assert from "node:assert/strict";
import test from "node:test";
import { shipping } from "../src/shipping.js";

test("charges a flat rate below $50", () => assert.equal(shipping(4999), 495));
test("ships free at exactly $50", () => assert.equal(shipping(5000), 0));
