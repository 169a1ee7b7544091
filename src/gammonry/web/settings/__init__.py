"""The route that changes a person's settings. `core/settings.py` defines them."""

from fastapi import APIRouter

from gammonry.store.online import presence
from gammonry.store.settings.queries import save_settings
from gammonry.web.core.access import Guest
from gammonry.web.core.services import Services
from gammonry.web.core.settings import SettingChanges, Settings, settings_of


def routes(services: Services) -> APIRouter:
    store, router = services.store, APIRouter(prefix="/api")

    @router.patch("/settings")
    def change_settings(changes: SettingChanges, person: Guest) -> Settings:
        """Change the settings given, and return them all."""
        store.run(save_settings, changes.model_dump(exclude_unset=True), person.number)
        store.run(presence.settings_changed, person.number)
        return settings_of(store, person.number)

    return router
