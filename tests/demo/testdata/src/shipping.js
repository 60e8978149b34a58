const FREE_FROM_CENTS = 5000;
const FLAT_RATE_CENTS = 495;

/** What shipping costs for an order, in cents. Orders of $50 or more ship free. */
export function shipping(orderCents) {
  return orderCents > FREE_FROM_CENTS ? 0 : FLAT_RATE_CENTS;
}
