//! Draws the panels and writes the code.

fn main() {
    let mut session = aks_worker::Session::default();
    aks_worker::serve(move |request, _, reply| session.answer(request, reply));
}
