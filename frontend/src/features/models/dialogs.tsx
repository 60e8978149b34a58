import { whenServed } from "../../api/client";
import { showDialog } from "../../ui/dialogs";
import { toastError } from "../../ui/toast";
import { ModelChooser, type ModelRequest } from "./ModelChooser";

export function askToAddProvider() {
  whenServed()
    .then(() => import("./ProviderForm"))
    .then((form) => form.askToAdd())
    .catch(toastError);
}

export function askForModel(request: ModelRequest) {
  showDialog((close) => <ModelChooser {...request} onClose={close} />);
}
