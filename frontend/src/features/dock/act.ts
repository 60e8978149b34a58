import { call, type Method, type Params, problemOf } from "../../api/client";
import { toastError } from "../../ui/toast";

/** Acts on a row of the dock. A conflict means that the row is gone already, which the user is about to see. */
export function act<M extends Method>(method: M, params: Params<M>) {
  call(method, params).catch((error) => problemOf(error).code === "conflict" || toastError(error));
}
