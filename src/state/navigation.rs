//! Moving between pages, rows and dialogs. The address holds the page, so Back and Forward work.

use aks_protocol::TARGET;
use aks_spec::{
    Path, Step,
    catalog::{Section, design},
};

use super::{Dialog, Home, Pane, State, Tab};
use crate::browser::{clock, location, page};

const OVERVIEW: &str = "/overview";

/// The fragment of a page's address, such as `/node-pools/2`.
pub fn route(section: Option<Section>, open: &[Step]) -> String {
    let Some(section) = section else {
        return OVERVIEW.into();
    };
    let name = section.title().to_ascii_lowercase().replace(' ', "-");
    match (section, open) {
        (Section::Pools, [Step::Key(key), Step::Index(pool), ..])
            if **key == *design::POOLS.field.path =>
        {
            format!("/{name}/{pool}")
        }
        _ => format!("/{name}"),
    }
}

/// The id of the control for a path. Renaming an item does not change it.
pub fn element_id(path: &[Step]) -> String {
    let mut id = String::from("at");
    for step in path {
        id.push('/');
        match step {
            Step::Key(key) => id.extend(
                key.chars()
                    .map(|letter| if letter <= ' ' { '_' } else { letter }),
            ),
            Step::Index(index) => id += &index.to_string(),
        }
    }
    id
}

impl State {
    /// Shows whatever the address now names: a page, or a design in a link.
    pub fn follow_address(&'static self) {
        let fragment = location::fragment();
        if !fragment.is_empty() && !fragment.starts_with('/') {
            return self.open_link(fragment);
        }
        let pool = fragment
            .rsplit('/')
            .next()
            .and_then(|last| last.parse().ok());
        let open = pool
            .map(|pool| Path::of(design::POOLS.field.path).index(pool))
            .unwrap_or_default();
        let named = Section::ALL
            .into_iter()
            .find(|section| route(Some(*section), &open) == fragment);
        self.turn_to(
            named.or((fragment != OVERVIEW).then_some(Section::Basics)),
            open,
        );
    }

    pub fn navigate(&'static self, section: Option<Section>, open: Path) {
        let fragment = route(section, &open);
        if fragment != location::fragment() {
            location::set_fragment(&fragment, true);
        }
        self.turn_to(section, open);
        page::focus_soon("page-title".into());
    }

    pub(super) fn turn_to(&self, section: Option<Section>, open: Path) {
        let mut screen = self.change_screen();
        (screen.section, screen.open, screen.pane) = (section, open, Pane::Form);
        screen.visited.clear();
        page::scroll_to_top("form");
    }

    /// Opens the form at a field or an item, and puts the cursor there.
    pub fn go(&'static self, path: &Path) {
        self.close_dialog();
        let home = Home::of(path);
        self.navigate(Some(home.section), home.path.clone());
        self.change_screen().visited.push(home.path);
        self.focus(path.clone());
        page::after_drawing(Box::new(page::centre_on_focus));
    }

    /// Opens a row's form, on this page or on its own, and puts the cursor in it.
    pub fn enter_row(&'static self, row: Path) {
        let section = Some(Home::of(&row).section);
        if route(section, &row) == route(self.screen().section, &self.screen().open) {
            self.change_screen().open = row.clone();
        } else {
            self.navigate(section, row.clone());
        }
        page::focus_soon([&element_id(&row), "/form"].concat());
    }

    /// Focuses the control for a path, or else the nearest one that holds it.
    pub fn focus(&self, mut path: Path) {
        page::after_drawing(Box::new(move || {
            while !page::focus(&element_id(&path)) && path.pop().is_some() {}
        }));
    }

    pub fn visit(&self, path: &Path) {
        self.end_typing();
        if self.screen().visited.last() != Some(path) {
            let visited = &mut self.change_screen().visited;
            visited.retain(|earlier| earlier != path);
            visited.push(path.clone());
        }
    }

    pub fn show_tab(&self, tab: Tab) {
        let mut screen = self.change_screen();
        if screen.tab != tab {
            screen.code_line = 0;
        }
        (screen.tab, screen.pane) = (tab, Pane::Side);
    }

    pub fn open_dialog(&'static self, dialog: Dialog) {
        let mut screen = self.change_screen();
        screen.dialog = Some(dialog);
        screen.dialog_options = aks_spec::Map::default();
        drop(screen);
        page::after_drawing(Box::new(|| {
            page::show_dialog("dialog", true);
            page::focus("dialog-body");
        }));
    }

    pub fn open_panel(&'static self, name: &str, subject: Option<Path>) {
        self.forget_answer(name);
        self.open_dialog(Dialog::Panel(name.into(), subject));
    }

    pub fn close_dialog(&self) {
        self.cancel_import();
        page::show_dialog("dialog", false);
        self.change_screen().dialog = None;
    }

    pub fn choose(&'static self, option: &str, value: &str) {
        if matches!(self.screen().dialog, Some(Dialog::Import(_))) {
            return self.import_cluster(value);
        }
        let screen = &mut *self.change_screen();
        let in_dialog =
            screen.dialog.is_some() && ![TARGET, aks_protocol::WORKFLOW].contains(&option);
        let options = if in_dialog {
            &mut screen.dialog_options
        } else {
            &mut screen.options
        };
        options.insert(option, value.into());
        if option == TARGET {
            super::keeping::remember_target(value);
        }
    }

    pub fn warn(&self, text: &str, rescue: Option<String>) {
        self.change_screen().notice = Some(super::Notice {
            text: text.into(),
            rescue,
        });
    }

    /// Says something that needs no answer, for a moment.
    pub fn toast(&'static self, text: &'static str) {
        self.change_screen().toast = text;
        clock::after(3_000, Box::new(|| self.change_screen().toast = "")).forget();
    }
}
