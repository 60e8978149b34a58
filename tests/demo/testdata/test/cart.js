import assert from "node:assert/strict";
import test from "node:test";
import { subtotal, total } from "../src/cart.js";

const lines = [{ name: "Tea", cents: 333, quantity: 3 }];

test("adds up the lines", () => assert.equal(subtotal(lines), 999));
test("charges whole cents after a discount", () => assert.equal(total(lines, 15), 849));
