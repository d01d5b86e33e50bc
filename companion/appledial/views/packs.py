"""The shelf's packs as the host sees them: their names, who they suit, and their languages."""

from functools import lru_cache

from appledial.decks.known_packs import family_translations, pack_title, who_it_suits
from appledial.store.choosing import PackListing
from appledial.table.used_cards import GUESTS_PACK, KEPT_PACK, TYPED_BY_HOST
from appledial.views.host_shapes import PackView
from appledial_languages import Message, codes, language, msg
from appledial_languages.grammar import listed

_ORIGINS = {
    TYPED_BY_HOST: msg("typed here"),
    GUESTS_PACK.source: msg("from guests' phones"),
    KEPT_PACK.source: msg("from blank Green Apples"),
}


@lru_cache(maxsize=1)
def pack_views(packs: tuple[PackListing, ...], children: bool) -> list[PackView]:
    return [_pack_view(pack, children) for pack in packs]


def _pack_view(pack: PackListing, children: bool) -> PackView:
    return PackView(
        id=pack.id,
        name=pack_title(pack.name),
        builtin=pack.builtin,
        typed=not pack.builtin and pack.source == TYPED_BY_HOST,
        origin=_origin(pack),
        prompts=pack.prompts,
        answers=pack.answers,
        chosen=pack.chosen,
        fixed=children and (pack.is_family or not pack.for_children),
        for_children=pack.for_children,
        suits=_suits(pack),
        about=_about(pack),
        language=pack.language,
        languages=_languages(pack),
    )


def _origin(pack: PackListing) -> Message:
    if pack.builtin:
        # Translators: This and the others like it say where a pack of cards came from.
        return msg("built in")
    if pack.source in _ORIGINS:
        return _ORIGINS[pack.source]
    return msg("from {file}", file=pack.source)


def _suits(pack: PackListing) -> Message:
    if pack.for_children:
        return msg("Suitable for children")
    if pack.builtin:
        return msg("For adults")
    return msg("Not marked for children")


def _about(pack: PackListing) -> Message:
    if pack.builtin:
        return who_it_suits(pack.name)
    return _suits(pack)


def _languages(pack: PackListing) -> Message:
    if pack.language not in codes():
        return msg("Language not known")
    its_codes = [pack.language]
    if pack.is_family:
        its_codes += family_translations()
    return listed(language(code).own_name for code in its_codes)
