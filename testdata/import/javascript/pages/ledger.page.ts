import ids from './ids'

const QUOTES = /['"`]/g
const MEMO: string = 'memo'

class LedgerPage {
    get postButton (): ChainablePromiseElement { return $(ids.post) }
    get rows () { return $$(ids.grid.rows) }

    async openTab (title: string): Promise<void> {
        await (await $(`//TabItem[@Name="${title}"]`)).click()
    }

    async note () {
        const memoBox = await this.postButton.$('~' + MEMO)
        await $(`~row${Date.now()}`).click()
    }
}

export default new LedgerPage()

enum Dialog { Accept = 'accept', Reject = 'reject' }
const { rows: allRows } = ids.grid
export const reject = () => $(`~${Dialog.Reject}`)
export const countRows = () => $$(allRows).length
