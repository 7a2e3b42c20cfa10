fn main() {
    aks_designer_app::start();
}
